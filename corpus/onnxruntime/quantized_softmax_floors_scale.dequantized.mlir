// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: miscompile
// input: dense<[-2.1808925, -1.3814859]> : tensor<2xf32>
// input: dense<0.0027507101> : tensor<f32>
// expect: dense<[0.31083024, 0.69042826]> : tensor<2xf32>
// observed: dense<[0.31083024, 0.6876775]> : tensor<2xf32>
// why: QDQSelectorActionTransformer makes a QLinearSoftmax, which rounds the reciprocal of the output's scale down to a whole number.
module attributes {onnx.opset = 19 : i64} {
  func.func @main(%arg0: tensor<2xf32>, %arg1: tensor<f32>) -> tensor<2xf32> {
    %0 = "onnx.Constant"() <{value = dense<9.049734e-03> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.Constant"() <{value = dense<113> : tensor<i8>}> : () -> tensor<i8>
    %2 = "onnx.QuantizeLinear"(%arg0, %0, %1) : (tensor<2xf32>, tensor<f32>, tensor<i8>) -> tensor<2xi8>
    %3 = "onnx.DequantizeLinear"(%2, %0, %1) : (tensor<2xi8>, tensor<f32>, tensor<i8>) -> tensor<2xf32>
    %4 = "onnx.Softmax"(%3) : (tensor<2xf32>) -> tensor<2xf32>
    %5 = "onnx.Constant"() <{value = dense<-128> : tensor<i8>}> : () -> tensor<i8>
    %6 = "onnx.QuantizeLinear"(%4, %arg1, %5) : (tensor<2xf32>, tensor<f32>, tensor<i8>) -> tensor<2xi8>
    %7 = "onnx.DequantizeLinear"(%6, %arg1, %5) : (tensor<2xi8>, tensor<f32>, tensor<i8>) -> tensor<2xf32>
    return %7 : tensor<2xf32>
  }
}
