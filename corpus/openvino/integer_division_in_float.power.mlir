// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<[0, 0, 0, 0, 9]> : tensor<5xi32>
// input: dense<[0, 0, 0, 0, 9]> : tensor<5xi32>
// expect: dense<[1, 1, 1, 1, 387420489]> : tensor<5xi32>
// observed: dense<[1, 1, 1, 1, 387420480]> : tensor<5xi32>
// why: It divides i32 in f32, so the largest integer over 1 becomes the lowest. Pow, Relu, ReduceMax and ReduceMin lose bits in the same way.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<5xi32>, %arg1: tensor<5xi32>) -> tensor<5xi32> {
    %0 = "onnx.Pow"(%arg0, %arg1) : (tensor<5xi32>, tensor<5xi32>) -> tensor<5xi32>
    return %0 : tensor<5xi32>
  }
}
