// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<0> : tensor<1x1x1xui8>
// input: dense<1.0> : tensor<f32>
// input: dense<3.9698876e-05> : tensor<f32>
// why: The fused pool refuses scales that are far apart, which the plain one takes.
module attributes {onnx.opset = 23 : i64} {
  func.func @main(%arg0: tensor<1x1x1xui8>, %arg1: tensor<f32>, %arg2: tensor<f32>) -> tensor<1x1x1xui8> {
    %0 = "onnx.DequantizeLinear"(%arg0, %arg1) : (tensor<1x1x1xui8>, tensor<f32>) -> tensor<1x1x1xf32>
    %1 = "onnx.GlobalAveragePool"(%0) : (tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
    %2 = "onnx.QuantizeLinear"(%1, %arg2) : (tensor<1x1x1xf32>, tensor<f32>) -> tensor<1x1x1xui8>
    return %2 : tensor<1x1x1xui8>
  }
}
