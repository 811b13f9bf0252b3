// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0> : tensor<2x2x1xi32>
// expect: dense<[[1, 2], [1, 2]]> : tensor<2x2xi32>
// observed: dense<[[1, 1], [2, 2]]> : tensor<2x2xi32>
// why: A constant that is fused into a reduction is spread along another axis.
module attributes {onnx.opset = 17 : i64} {
  func.func @main(%arg0: tensor<2x2x1xi32>) -> tensor<2x2xi32> {
    %0 = "onnx.ReduceMean"(%arg0) <{axes = array<i64: 2>, keepdims = 0 : i64}> : (tensor<2x2x1xi32>) -> tensor<2x2xi32>
    %1 = "onnx.Constant"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
    %2 = "onnx.Add"(%1, %0) : (tensor<2xi32>, tensor<2x2xi32>) -> tensor<2x2xi32>
    return %2 : tensor<2x2xi32>
  }
}
