// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<[[[[0.0, 2.0, 0.0]]]]> : tensor<1x1x1x3xf32>
// expect: dense<0.6666667> : tensor<1x1x1x1xf32>
// observed: dense<1.0> : tensor<1x1x1x1xf32>
// why: The mean of two dequantised values is rounded to a step, although nothing quantises it.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<1x1x1x3xf32>) -> tensor<1x1x1x1xf32> {
    %0 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.QuantizeLinear"(%arg0, %0) : (tensor<1x1x1x3xf32>, tensor<f32>) -> tensor<1x1x1x3xui8>
    %2 = "onnx.DequantizeLinear"(%1, %0) : (tensor<1x1x1x3xui8>, tensor<f32>) -> tensor<1x1x1x3xf32>
    %3 = "onnx.AveragePool"(%2) <{kernel_shape = array<i64: 1, 3>}> : (tensor<1x1x1x3xf32>) -> tensor<1x1x1x1xf32>
    %4 = "onnx.ReduceMean"(%3) : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    return %4 : tensor<1x1x1x1xf32>
  }
}
