// target: tvm
// versions: reproduces on TVM 0.27.0.post1
// verdict: miscompile
// input: dense<0.0> : tensor<1x1x1x1xf32>
// expect: dense<0.0> : tensor<1x1x1x1xf32>
// observed: dense<> : tensor<1x1x1x0xf32>
// why: SAME_LOWER padding is too little for a strided pool, whose result is empty.
module attributes {onnx.opset = 14 : i64} {
  func.func @main(%arg0: tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32> {
    %0 = "onnx.MaxPool"(%arg0) <{auto_pad = "SAME_LOWER", kernel_shape = array<i64: 1, 2>, strides = array<i64: 1, 2>}> : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    return %0 : tensor<1x1x1x1xf32>
  }
}
