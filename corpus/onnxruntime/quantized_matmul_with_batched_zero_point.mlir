// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<0> : tensor<1x1x2xi8>
// input: dense<1.0> : tensor<f32>
// input: dense<0> : tensor<1x1xui8>
// input: dense<0.0> : tensor<2xf32>
// input: dense<0> : tensor<2xi8>
// why: QDQSelectorActionTransformer fuses batched weights with a zero point for each column, which the kernel refuses.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<1x1x2xi8>, %arg1: tensor<f32>, %arg2: tensor<1x1xui8>, %arg3: tensor<2xf32>, %arg4: tensor<2xi8>) -> tensor<1x1x2xf32> {
    %0 = "onnx.DequantizeLinear"(%arg2, %arg1) : (tensor<1x1xui8>, tensor<f32>) -> tensor<1x1xf32>
    %1 = "onnx.DequantizeLinear"(%arg0, %arg3, %arg4) <{axis = 2 : i64}> : (tensor<1x1x2xi8>, tensor<2xf32>, tensor<2xi8>) -> tensor<1x1x2xf32>
    %2 = "onnx.MatMul"(%0, %1) : (tensor<1x1xf32>, tensor<1x1x2xf32>) -> tensor<1x1x2xf32>
    return %2 : tensor<1x1x2xf32>
  }
}
