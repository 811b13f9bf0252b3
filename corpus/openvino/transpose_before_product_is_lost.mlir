// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// expect: dense<[[[1.0], [6.0]], [[2.0], [7.0]], [[3.0], [8.0]], [[4.0], [9.0]], [[5.0], [10.0]]]> : tensor<5x2x1xf32>
// observed: dense<[[[1.0], [2.0]], [[3.0], [4.0]], [[5.0], [6.0]], [[7.0], [8.0]], [[9.0], [10.0]]]> : tensor<5x2x1xf32>
// why: A Transpose between a grouped convolution and a MatMul becomes a reshape.
module attributes {onnx.opset = 18 : i64} {
  func.func @main() -> tensor<5x2x1xf32> {
    %0 = "onnx.Constant"() <{value = dense<[[[1.000000e+00], [2.000000e+00], [3.000000e+00], [4.000000e+00], [5.000000e+00]], [[6.000000e+00], [7.000000e+00], [8.000000e+00], [9.000000e+00], [1.000000e+01]]]> : tensor<2x5x1xf32>}> : () -> tensor<2x5x1xf32>
    %1 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<5x1x1xf32>}> : () -> tensor<5x1x1xf32>
    %2 = "onnx.Conv"(%0, %1) <{group = 5 : i64}> : (tensor<2x5x1xf32>, tensor<5x1x1xf32>) -> tensor<2x5x1xf32>
    %3 = "onnx.Transpose"(%2) <{perm = array<i64: 1, 0, 2>}> : (tensor<2x5x1xf32>) -> tensor<5x2x1xf32>
    %4 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
    %5 = "onnx.MatMul"(%3, %4) : (tensor<5x2x1xf32>, tensor<1x1xf32>) -> tensor<5x2x1xf32>
    return %5 : tensor<5x2x1xf32>
  }
}
