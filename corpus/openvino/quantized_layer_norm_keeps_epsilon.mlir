// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<[[[[1.0], [2.0]]]]> : tensor<1x1x2x1xf32>
// input: dense<-1.0> : tensor<1x1xf32>
// expect: dense<[[[[0.70710677], [-0.70710677]]]]> : tensor<1x1x2x1xf32>
// observed: dense<[[[[0.8944272], [-0.8944272]]]]> : tensor<1x1x2x1xf32>
// why: The norm is taken of the stored integers, and its epsilon is not scaled to match.
module attributes {onnx.opset = 23 : i64} {
  func.func @main(%arg0: tensor<1x1x2x1xf32>, %arg1: tensor<1x1xf32>) -> tensor<1x1x2x1xf32> {
    %0 = "onnx.Constant"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.QuantizeLinear"(%arg0, %0) : (tensor<1x1x2x1xf32>, tensor<f32>) -> tensor<1x1x2x1xui8>
    %2 = "onnx.DequantizeLinear"(%1, %0) : (tensor<1x1x2x1xui8>, tensor<f32>) -> tensor<1x1x2x1xf32>
    %3 = "onnx.LayerNormalization"(%2, %arg1) <{axis = 2 : i64, epsilon = 2.500000e-01 : f32}> : (tensor<1x1x2x1xf32>, tensor<1x1xf32>) -> tensor<1x1x2x1xf32>
    return %3 : tensor<1x1x2x1xf32>
  }
}
