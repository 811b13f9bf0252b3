// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<[[[0.0, 0.0, 0.0, 0.0, 0.0], [0.0, 0.0, 0.0, 0.0, 0.0], [0.0, 0.0, 0.0, 0.0, 0.0]], [[0.0, 0.0, 0.0, 0.0, 0.0], [0.0, 0.0, 0.0, 0.0, 0.0], [0.0, 0.0, 0.0, 0.0, 0.0]], [[0.0, 0.0, 0.0, 0.0, 0.0], [0.0, 0.0, 0.0, 0.0, -4.0], [-2.0, -3.0, 6.0, 4.0, -3.4028235e+38]]]> : tensor<3x3x5xf32>
// expect: dense<[[[0, 1, 2, 3, 4], [5, 6, 7, 8, 9], [10, 11, 12, 13, 14]], [[15, 16, 17, 18, 19], [20, 21, 22, 23, 24], [25, 26, 27, 28, 29]], [[30, 31, 32, 33, 34], [35, 36, 37, 38, 39], [40, 41, 42, 43, 44]]]> : tensor<3x3x5xi64>
// observed: dense<[[[0, 1, 2, 3, 4], [5, 6, 7, 8, 9], [10, 11, 12, 13, 14]], [[15, 16, 17, 18, 19], [20, 21, 22, 23, 24], [25, 26, 27, 28, 29]], [[30, 31, 32, 33, 34], [35, 36, 37, 38, 39], [40, 41, 42, 43, 40]]]> : tensor<3x3x5xi64>
// why: The index of a maximum that is the lowest float is 0.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<3x3x5xf32>) -> tensor<3x3x5xi64> {
    %0:2 = "onnx.MaxPool"(%arg0) <{kernel_shape = array<i64: 1>}> : (tensor<3x3x5xf32>) -> (tensor<3x3x5xf32>, tensor<3x3x5xi64>)
    return %0#1 : tensor<3x3x5xi64>
  }
}
