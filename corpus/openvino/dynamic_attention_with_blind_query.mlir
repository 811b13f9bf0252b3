// target: openvino
// options: shapes=dynamic
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<1.0> : tensor<1x1x1x1xf32>
// input: dense<0.0> : tensor<1x1x2x2xf32>
// expect: dense<[[[[1.0], [0.0]]]]> : tensor<1x1x2x1xf32>
// observed: dense<0.0> : tensor<1x1x2x1xf32>
// why: With dynamic shapes, a mask that hides all keys from one query gives the other zeros too.
module attributes {onnx.opset = 23 : i64} {
  func.func @main(%arg0: tensor<1x1x1x1xf32>, %arg1: tensor<1x1x2x2xf32>) -> tensor<1x1x2x1xf32> {
    %0 = "onnx.Constant"() <{value = dense<0.000000e+00> : tensor<1x1x1x2xf32>}> : () -> tensor<1x1x1x2xf32>
    %1 = "onnx.Constant"() <{value = dense<[[true], [false]]> : tensor<2x1xi1>}> : () -> tensor<2x1xi1>
    %2 = "onnx.Attention"(%arg1, %0, %arg0, %1) : (tensor<1x1x2x2xf32>, tensor<1x1x1x2xf32>, tensor<1x1x1x1xf32>, tensor<2x1xi1>) -> tensor<1x1x2x1xf32>
    return %2 : tensor<1x1x2x1xf32>
  }
}
