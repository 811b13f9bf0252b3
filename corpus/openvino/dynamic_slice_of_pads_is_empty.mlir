// target: openvino
// options: snippets=off,shapes=dynamic
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0> : tensor<4xi32>
// expect: dense<0> : tensor<4xi32>
// observed: dense<> : tensor<0xi32>
// why: With dynamic shapes, a Slice from a negative start of a value that is padded twice is empty.
module attributes {onnx.opset = 16 : i64} {
  func.func @main(%arg0: tensor<4xi32>) -> tensor<4xi32> {
    %0 = "onnx.Constant"() <{value = dense<[1, 2]> : tensor<2xi64>}> : () -> tensor<2xi64>
    %1 = "onnx.Pad"(%arg0, %0) : (tensor<4xi32>, tensor<2xi64>) -> tensor<7xi32>
    %2 = "onnx.Constant"() <{value = dense<1> : tensor<2xi64>}> : () -> tensor<2xi64>
    %3 = "onnx.Pad"(%1, %2) : (tensor<7xi32>, tensor<2xi64>) -> tensor<9xi32>
    %4 = "onnx.Constant"() <{value = dense<-5> : tensor<1xi32>}> : () -> tensor<1xi32>
    %5 = "onnx.Constant"() <{value = dense<8> : tensor<1xi32>}> : () -> tensor<1xi32>
    %6 = "onnx.Slice"(%3, %4, %5) : (tensor<9xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    return %6 : tensor<4xi32>
  }
}
