// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: miscompile
// input: dense<1.0> : tensor<1xf32>
// input: dense<1> : tensor<1xi64>
// input: dense<0.011856763> : tensor<f32>
// expect: dense<1.0> : tensor<1xf32>
// expect: dense<0.99596804> : tensor<1xf32>
// observed: dense<0.99596804> : tensor<1xf32>
// observed: dense<0.99596804> : tensor<1xf32>
// why: A result that the model never quantises is quantised, since its value also feeds a QuantizeLinear.
module attributes {onnx.opset = 19 : i64} {
  func.func @main(%arg0: tensor<1xf32>, %arg1: tensor<1xi64>, %arg2: tensor<f32>) -> (tensor<?xf32>, tensor<?xf32>) {
    %0 = "onnx.Expand"(%arg0, %arg1) : (tensor<1xf32>, tensor<1xi64>) -> tensor<?xf32>
    %1 = "onnx.Transpose"(%0) : (tensor<?xf32>) -> tensor<?xf32>
    %2 = "onnx.QuantizeLinear"(%1, %arg2) : (tensor<?xf32>, tensor<f32>) -> tensor<?xui8>
    %3 = "onnx.DequantizeLinear"(%2, %arg2) : (tensor<?xui8>, tensor<f32>) -> tensor<?xf32>
    return %0, %3 : tensor<?xf32>, tensor<?xf32>
  }
}
