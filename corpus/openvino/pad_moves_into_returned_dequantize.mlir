// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<1.0> : tensor<f32>
// expect: dense<-1.0> : tensor<2xf32>
// expect: dense<1> : tensor<ui8>
// expect: dense<-1.0> : tensor<4xf32>
// observed: dense<-1.0> : tensor<4xf32>
// observed: dense<1> : tensor<ui8>
// observed: dense<-1.0> : tensor<4xf32>
// why: A Pad is moved before a dequantisation that is a result too, which then has the padded size.
module attributes {onnx.opset = 17 : i64} {
  func.func @main(%arg0: tensor<f32>) -> (tensor<2xf32>, tensor<ui8>, tensor<4xf32>) {
    %0 = "onnx.Constant"() <{value = dense<1> : tensor<2xi64>}> : () -> tensor<2xi64>
    %1 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %2 = "onnx.Constant"() <{value = dense<1> : tensor<i8>}> : () -> tensor<i8>
    %3 = "onnx.Constant"() <{value = dense<0> : tensor<2xi8>}> : () -> tensor<2xi8>
    %4 = "onnx.DequantizeLinear"(%3, %1, %2) : (tensor<2xi8>, tensor<f32>, tensor<i8>) -> tensor<2xf32>
    %5 = "onnx.Pad"(%4, %0) <{mode = "reflect"}> : (tensor<2xf32>, tensor<2xi64>) -> tensor<4xf32>
    %6 = "onnx.QuantizeLinear"(%arg0, %1) : (tensor<f32>, tensor<f32>) -> tensor<ui8>
    return %4, %6, %5 : tensor<2xf32>, tensor<ui8>, tensor<4xf32>
  }
}
