// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<-1> : tensor<1xi32>
// expect: dense<-1> : tensor<1xi32>
// expect: dense<1> : tensor<1xi32>
// observed: dense<1> : tensor<1xi32>
// observed: dense<1> : tensor<1xi32>
// why: An Abs works in place on a Concat of one input, which is a result too.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<1xi32>) -> (tensor<1xi32>, tensor<1xi32>) {
    %0 = "onnx.Concat"(%arg0) <{axis = -1 : i64}> : (tensor<1xi32>) -> tensor<1xi32>
    %1 = "onnx.Abs"(%0) : (tensor<1xi32>) -> tensor<1xi32>
    return %0, %1 : tensor<1xi32>, tensor<1xi32>
  }
}
