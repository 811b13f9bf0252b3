// target: openvino
// options: snippets=off,shapes=dynamic
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0> : tensor<1x1xi32>
// input: dense<0> : tensor<1x2xi32>
// input: dense<1> : tensor<1xi32>
// input: dense<0> : tensor<1xi32>
// input: dense<0> : tensor<1xi32>
// input: dense<0> : tensor<1x2xi32>
// expect: dense<0> : tensor<1x1xi32>
// observed: dense<> : tensor<0x0xi32>
// why: With dynamic shapes and inputs that nothing uses, a GatherElements gives an empty tensor.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<1x1xi32>, %arg1: tensor<1x2xi32>, %arg2: tensor<1xi32>, %arg3: tensor<1xi32>, %arg4: tensor<1xi32>, %arg5: tensor<?x?xi32>) -> tensor<1x1xi32> {
    %0 = "onnx.GatherElements"(%arg5, %arg0) : (tensor<?x?xi32>, tensor<1x1xi32>) -> tensor<1x1xi32>
    return %0 : tensor<1x1xi32>
  }
}
