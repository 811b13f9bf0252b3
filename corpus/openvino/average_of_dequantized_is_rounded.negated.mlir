// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<[[[[3.0, 0.0]]]]> : tensor<1x1x1x2xf32>
// expect: dense<-1.5> : tensor<1x1x1x1xf32>
// observed: dense<-2.0> : tensor<1x1x1x1xf32>
// why: The mean of two dequantised values is rounded to a step, although nothing quantises it.
module attributes {onnx.opset = 20 : i64} {
  func.func @main(%arg0: tensor<1x1x1x2xf32>) -> tensor<1x1x1x1xf32> {
    %0 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.QuantizeLinear"(%arg0, %0) : (tensor<1x1x1x2xf32>, tensor<f32>) -> tensor<1x1x1x2xui8>
    %2 = "onnx.DequantizeLinear"(%1, %0) : (tensor<1x1x1x2xui8>, tensor<f32>) -> tensor<1x1x1x2xf32>
    %3 = "onnx.AveragePool"(%2) <{kernel_shape = array<i64: 1, 2>}> : (tensor<1x1x1x2xf32>) -> tensor<1x1x1x1xf32>
    %4 = "onnx.Neg"(%3) : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    return %4 : tensor<1x1x1x1xf32>
  }
}
