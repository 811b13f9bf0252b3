// target: tf-grappler
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: miscompile
// input: dense<0.0> : tensor<5xf32>
// input: dense<[0.0, 0.0, 0.0, 0.0, 0xFFC00000]> : tensor<5xf32>
// expect: dense<true> : tensor<5xi1>
// observed: dense<[true, true, true, true, false]> : tensor<5xi1>
// why: not (x > y) becomes x <= y, which differs for a NaN.
// report: none found
module {
  func.func @main(%arg0: tensor<5xf32>, %arg1: tensor<5xf32>) -> tensor<5xi1> {
    %0 = "tf.Greater"(%arg1, %arg0) : (tensor<5xf32>, tensor<5xf32>) -> tensor<5xi1>
    %1 = "tf.LogicalNot"(%0) : (tensor<5xi1>) -> tensor<5xi1>
    return %1 : tensor<5xi1>
  }
}
