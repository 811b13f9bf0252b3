// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// flaky: yes
// input: dense<1.0> : tensor<1x8xf32>
// expect: dense<36.0> : tensor<1x1x2xf32>
// observed: dense<[[[32.0, 40.0]]]> : tensor<1x1x2xf32>
// why: A product with a depthwise convolution of constants reads its elements in the wrong order.
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<1x8xf32>) -> tensor<1x1x2xf32> {
    %0 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<1x8x2xf32>}> : () -> tensor<1x8x2xf32>
    %1 = "onnx.Constant"() <{value = dense<[[[1.000000e+00]], [[2.000000e+00]], [[3.000000e+00]], [[4.000000e+00]], [[5.000000e+00]], [[6.000000e+00]], [[7.000000e+00]], [[8.000000e+00]]]> : tensor<8x1x1xf32>}> : () -> tensor<8x1x1xf32>
    %2 = "onnx.Conv"(%0, %1) <{group = 8 : i64}> : (tensor<1x8x2xf32>, tensor<8x1x1xf32>) -> tensor<1x8x2xf32>
    %3 = "onnx.MatMul"(%arg0, %2) : (tensor<1x8xf32>, tensor<1x8x2xf32>) -> tensor<1x1x2xf32>
    return %3 : tensor<1x1x2xf32>
  }
}
