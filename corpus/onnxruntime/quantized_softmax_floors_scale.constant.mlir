// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: miscompile
// input: dense<[0, 0, 45]> : tensor<3xui8>
// expect: dense<[2, 2, 18]> : tensor<3xui8>
// observed: dense<[2, 2, 17]> : tensor<3xui8>
// why: QDQSelectorActionTransformer makes a QLinearSoftmax, which rounds the reciprocal of the output's scale down to a whole number.
module attributes {onnx.opset = 17 : i64} {
  func.func @main(%arg0: tensor<3xui8>) -> tensor<3xui8> {
    %0 = "onnx.Constant"() <{value = dense<0.044577144> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.DequantizeLinear"(%arg0, %0) : (tensor<3xui8>, tensor<f32>) -> tensor<3xf32>
    %2 = "onnx.Softmax"(%1) : (tensor<3xf32>) -> tensor<3xf32>
    %3 = "onnx.QuantizeLinear"(%2, %0) : (tensor<3xf32>, tensor<f32>) -> tensor<3xui8>
    return %3 : tensor<3xui8>
  }
}
