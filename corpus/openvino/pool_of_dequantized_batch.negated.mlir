// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<1> : tensor<2x1x1xi32>
// expect: dense<-1> : tensor<2x1x1xi32>
// observed: dense<[[[-1]], [[0]]]> : tensor<2x1x1xi32>
// why: The second image of the batch comes out as zero.
module attributes {onnx.opset = 23 : i64} {
  func.func @main(%arg0: tensor<2x1x1xi32>) -> tensor<2x1x1xi32> {
    %0 = "onnx.Constant"() <{value = dense<1> : tensor<1xi64>}> : () -> tensor<1xi64>
    %1 = "onnx.ReduceMin"(%arg0, %0) : (tensor<2x1x1xi32>, tensor<1xi64>) -> tensor<2x1x1xi32>
    %2 = "onnx.Neg"(%1) : (tensor<2x1x1xi32>) -> tensor<2x1x1xi32>
    return %2 : tensor<2x1x1xi32>
  }
}
