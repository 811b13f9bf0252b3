// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<0.0> : tensor<1x1x1x1xf32>
// input: dense<0.0> : tensor<1x1x1x1xf32>
// input: dense<0.0> : tensor<1xf32>
// why: ConvAddActivationFusion takes in a convolution that is a result too.
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<1x1x1x1xf32>, %arg1: tensor<1x1x1x1xf32>, %arg2: tensor<1xf32>) -> (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) {
    %0 = "onnx.Conv"(%arg1, %arg0, %arg2) : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>) -> tensor<1x1x1x1xf32>
    %1 = "onnx.Conv"(%arg1, %arg0) : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %2 = "onnx.Add"(%0, %1) : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    return %0, %2 : tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>
  }
}
