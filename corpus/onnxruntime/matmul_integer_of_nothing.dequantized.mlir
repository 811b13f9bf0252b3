// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: miscompile
// input: dense<> : tensor<0xui8>
// input: dense<1.0> : tensor<f32>
// input: dense<1.0> : tensor<f32>
// input: dense<> : tensor<0xi8>
// expect: dense<0.0> : tensor<f32>
// observed: dense<1.5365222e+16> : tensor<f32>
// why: With nothing to sum, MatMulInteger leaves its result unwritten.
module attributes {onnx.opset = 14 : i64} {
  func.func @main(%arg0: tensor<0xui8>, %arg1: tensor<f32>, %arg2: tensor<f32>, %arg3: tensor<0xi8>) -> tensor<f32> {
    %0 = "onnx.DequantizeLinear"(%arg0, %arg1) : (tensor<0xui8>, tensor<f32>) -> tensor<0xf32>
    %1 = "onnx.DequantizeLinear"(%arg3, %arg2) : (tensor<0xi8>, tensor<f32>) -> tensor<0xf32>
    %2 = "onnx.MatMul"(%0, %1) : (tensor<0xf32>, tensor<0xf32>) -> tensor<f32>
    return %2 : tensor<f32>
  }
}
