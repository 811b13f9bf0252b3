// target: tflite:converter
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: miscompile
// input: dense<0> : tensor<2x3xi32>
// input: dense<1> : tensor<1x1x1x3xi32>
// input: dense<0> : tensor<2x3xi32>
// expect: dense<0> : tensor<1x1x1x3xi32>
// observed: dense<-1> : tensor<1x1x1x3xi32>
// why: The update is done with a mask that counts each index, and so subtracts what was there.
// report: none found
module {
  func.func @main(%arg0: tensor<2x3xi32>, %arg1: tensor<1x1x1x3xi32>, %arg2: tensor<2x3xi32>) -> tensor<1x1x1x3xi32> {
    %0 = "tf.TensorScatterUpdate"(%arg1, %arg0, %arg2) : (tensor<1x1x1x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<1x1x1x3xi32>
    return %0 : tensor<1x1x1x3xi32>
  }
}
