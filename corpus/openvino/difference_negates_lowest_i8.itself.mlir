// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<-128> : tensor<i8>
// expect: dense<0> : tensor<i8>
// observed: dense<-1> : tensor<i8>
// why: A difference is a sum with the negated operand, and -(-128) saturates.
module attributes {onnx.opset = 17 : i64} {
  func.func @main(%arg0: tensor<i8>) -> tensor<i8> {
    %0 = "onnx.Sub"(%arg0, %arg0) : (tensor<i8>, tensor<i8>) -> tensor<i8>
    return %0 : tensor<i8>
  }
}
