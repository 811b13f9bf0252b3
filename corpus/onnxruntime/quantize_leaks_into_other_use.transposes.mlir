// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: miscompile
// input: dense<3.0> : tensor<f32>
// input: dense<1.0> : tensor<1x1x1x1xf32>
// expect: dense<1.0> : tensor<1x1x1x1xf32>
// expect: dense<0.0> : tensor<1x1x1x1xf32>
// observed: dense<0.0> : tensor<1x1x1x1xf32>
// observed: dense<0.0> : tensor<1x1x1x1xf32>
// why: A result that the model never quantises is quantised, since its value also feeds a QuantizeLinear.
module attributes {onnx.opset = 23 : i64} {
  func.func @main(%arg0: tensor<f32>, %arg1: tensor<1x1x1x1xf32>) -> (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) {
    %0 = "onnx.Abs"(%arg1) : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %1 = "onnx.Transpose"(%0) <{perm = array<i64: 3, 1, 0, 2>}> : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %2 = "onnx.Transpose"(%1) <{perm = array<i64: 2, 1, 3, 0>}> : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %3 = "onnx.QuantizeLinear"(%1, %arg0) : (tensor<1x1x1x1xf32>, tensor<f32>) -> tensor<1x1x1x1xui8>
    %4 = "onnx.DequantizeLinear"(%3, %arg0) : (tensor<1x1x1x1xui8>, tensor<f32>) -> tensor<1x1x1x1xf32>
    return %2, %4 : tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>
  }
}
