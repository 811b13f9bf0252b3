// target: tf-passes:canonicalize
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: crash
// input: dense<0> : tensor<1x1xi16>
// input: dense<0> : tensor<1x1xi16>
// why: BatchMatMulV2 becomes MatMul, which does not take i16.
// report: none found
module {
  func.func @main(%arg0: tensor<1x1xi16>, %arg1: tensor<1x1xi16>) -> tensor<1x1xi16> {
    %0 = "tf.BatchMatMulV2"(%arg1, %arg0) : (tensor<1x1xi16>, tensor<1x1xi16>) -> tensor<1x1xi16>
    return %0 : tensor<1x1xi16>
  }
}
