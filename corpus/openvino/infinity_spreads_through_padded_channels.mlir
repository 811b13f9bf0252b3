// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<[[[0.0, 0.0, 0.0, 0.0, 0.0], [0.0, 0.0, 0.0, 0.0, 0x7F800000]]]> : tensor<1x2x5xf32>
// input: dense<1.0> : tensor<2x1x1xf32>
// input: dense<1.0> : tensor<1x1x1xf32>
// expect: dense<[[[0.0, 0.0, 0.0, 0.0, 0x7F800000]]]> : tensor<1x1x5xf32>
// observed: dense<[[[0.0, 0.0, 0.0, 0.0, 0xFFC00000]]]> : tensor<1x1x5xf32>
// why: An infinity becomes NaN in the second of two transposed convolutions, as if it had met the zeros that pad the channels.
module attributes {onnx.opset = 17 : i64} {
  func.func @main(%arg0: tensor<1x2x5xf32>, %arg1: tensor<2x1x1xf32>, %arg2: tensor<1x1x1xf32>) -> tensor<1x1x5xf32> {
    %0 = "onnx.ConvTranspose"(%arg0, %arg1) : (tensor<1x2x5xf32>, tensor<2x1x1xf32>) -> tensor<1x1x5xf32>
    %1 = "onnx.ConvTranspose"(%0, %arg2) : (tensor<1x1x5xf32>, tensor<1x1x1xf32>) -> tensor<1x1x5xf32>
    return %1 : tensor<1x1x5xf32>
  }
}
