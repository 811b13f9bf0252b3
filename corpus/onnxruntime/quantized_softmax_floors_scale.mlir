// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: miscompile
// input: dense<[1, 2, 3]> : tensor<3xui8>
// input: dense<0.0053701606> : tensor<f32>
// expect: dense<[57, 62, 68]> : tensor<3xui8>
// observed: dense<[57, 62, 67]> : tensor<3xui8>
// why: QDQSelectorActionTransformer makes a QLinearSoftmax, which rounds the reciprocal of the output's scale down to a whole number.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<3xui8>, %arg1: tensor<f32>) -> tensor<3xui8> {
    %0 = "onnx.Constant"() <{value = dense<8.697162e-02> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.DequantizeLinear"(%arg0, %0) : (tensor<3xui8>, tensor<f32>) -> tensor<3xf32>
    %2 = "onnx.Softmax"(%1) : (tensor<3xf32>) -> tensor<3xf32>
    %3 = "onnx.QuantizeLinear"(%2, %arg1) : (tensor<3xf32>, tensor<f32>) -> tensor<3xui8>
    return %3 : tensor<3xui8>
  }
}
