// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<[0, 2147483647]> : tensor<2xi32>
// input: dense<1> : tensor<2xi32>
// expect: dense<[0, 2147483647]> : tensor<2xi32>
// observed: dense<[0, -2147483648]> : tensor<2xi32>
// why: It divides i32 in f32, so the largest integer over 1 becomes the lowest. Pow, Relu, ReduceMax and ReduceMin lose bits in the same way.
module attributes {onnx.opset = 16 : i64} {
  func.func @main(%arg0: tensor<2xi32>, %arg1: tensor<2xi32>) -> tensor<2xi32> {
    %0 = "onnx.Div"(%arg0, %arg1) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
    return %0 : tensor<2xi32>
  }
}
