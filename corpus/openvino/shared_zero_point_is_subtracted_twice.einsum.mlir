// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0.0> : tensor<1x1x1x1xf32>
// input: dense<0.0> : tensor<1x1x1xf32>
// input: dense<0> : tensor<2x1x1x1xi8>
// expect: dense<0.0> : tensor<f32>
// expect: dense<0.0> : tensor<1x1x1x1xf32>
// observed: dense<0.0> : tensor<f32>
// observed: dense<-1.0> : tensor<1x1x1x1xf32>
// why: Where two dequantisations share their constants and one feeds a sum, the other loses its zero point or takes it twice.
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<1x1x1x1xf32>, %arg1: tensor<1x1x1xf32>, %arg2: tensor<2x1x1x1xi8>) -> (tensor<f32>, tensor<1x1x1x1xf32>) {
    %0 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.Constant"() <{value = dense<1> : tensor<i8>}> : () -> tensor<i8>
    %2 = "onnx.QuantizeLinear"(%arg0, %0, %1) : (tensor<1x1x1x1xf32>, tensor<f32>, tensor<i8>) -> tensor<1x1x1x1xi8>
    %3 = "onnx.DequantizeLinear"(%2, %0, %1) : (tensor<1x1x1x1xi8>, tensor<f32>, tensor<i8>) -> tensor<1x1x1x1xf32>
    %4 = "onnx.DequantizeLinear"(%arg2, %0, %1) : (tensor<2x1x1x1xi8>, tensor<f32>, tensor<i8>) -> tensor<2x1x1x1xf32>
    %5 = "onnx.Einsum"(%4, %arg1) <{equation = "abcd,dce->"}> : (tensor<2x1x1x1xf32>, tensor<1x1x1xf32>) -> tensor<f32>
    return %5, %3 : tensor<f32>, tensor<1x1x1x1xf32>
  }
}
