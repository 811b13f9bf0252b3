// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<0.0> : tensor<2x1xf32>
// input: dense<1.0> : tensor<f32>
// input: dense<0> : tensor<i4>
// why: Transposes that cancel leave an Identity, which has no 4-bit kernel.
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<2x1xf32>, %arg1: tensor<f32>, %arg2: tensor<i4>) -> (tensor<2x1xi4>, tensor<2x1xi4>) {
    %0 = "onnx.Transpose"(%arg0) <{perm = array<i64: 1, 0>}> : (tensor<2x1xf32>) -> tensor<1x2xf32>
    %1 = "onnx.QuantizeLinear"(%0, %arg1, %arg2) : (tensor<1x2xf32>, tensor<f32>, tensor<i4>) -> tensor<1x2xi4>
    %2 = "onnx.Transpose"(%1) <{perm = array<i64: 1, 0>}> : (tensor<1x2xi4>) -> tensor<2x1xi4>
    %3 = "onnx.Transpose"(%1) <{perm = array<i64: 1, 0>}> : (tensor<1x2xi4>) -> tensor<2x1xi4>
    return %2, %3 : tensor<2x1xi4>, tensor<2x1xi4>
  }
}
