// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0> : tensor<2xui8>
// input: dense<0.0> : tensor<2xf32>
// expect: dense<-2.0> : tensor<1xf32>
// expect: dense<-1.0> : tensor<2xf32>
// observed: dense<-2.0> : tensor<1xf32>
// observed: dense<-2.0> : tensor<2xf32>
// why: Where two dequantisations share their constants and one feeds a sum, the other loses its zero point or takes it twice.
module attributes {onnx.opset = 16 : i64} {
  func.func @main(%arg0: tensor<2xui8>, %arg1: tensor<2xf32>) -> (tensor<1xf32>, tensor<2xf32>) {
    %0 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.Constant"() <{value = dense<1> : tensor<ui8>}> : () -> tensor<ui8>
    %2 = "onnx.DequantizeLinear"(%arg0, %0, %1) : (tensor<2xui8>, tensor<f32>, tensor<ui8>) -> tensor<2xf32>
    %3 = "onnx.QuantizeLinear"(%arg1, %0) : (tensor<2xf32>, tensor<f32>) -> tensor<2xui8>
    %4 = "onnx.DequantizeLinear"(%3, %0, %1) : (tensor<2xui8>, tensor<f32>, tensor<ui8>) -> tensor<2xf32>
    %5 = "onnx.ReduceSum"(%4) : (tensor<2xf32>) -> tensor<1xf32>
    return %5, %2 : tensor<1xf32>, tensor<2xf32>
  }
}
