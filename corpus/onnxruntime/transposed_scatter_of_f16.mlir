// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<0.0> : tensor<2x1x1xf16>
// input: dense<0.0> : tensor<1x1x1xf16>
// input: dense<0> : tensor<1x1x1xi32>
// input: dense<0xFE00> : tensor<1x2x1xf16>
// why: Once a transpose is moved, an f16 ScatterElements is no longer computed in f32, and its kernel refuses to add.
module attributes {onnx.opset = 17 : i64} {
  func.func @main(%arg0: tensor<2x1x1xf16>, %arg1: tensor<1x1x1xf16>, %arg2: tensor<1x1x1xi32>, %arg3: tensor<1x2x1xf16>) -> tensor<1x2x1xf16> {
    %0 = "onnx.Transpose"(%arg0) <{perm = array<i64: 1, 0, 2>}> : (tensor<2x1x1xf16>) -> tensor<1x2x1xf16>
    %1 = "onnx.Add"(%0, %0) : (tensor<1x2x1xf16>, tensor<1x2x1xf16>) -> tensor<1x2x1xf16>
    %2 = "onnx.ScatterElements"(%1, %arg2, %arg1) <{reduction = "add"}> : (tensor<1x2x1xf16>, tensor<1x1x1xi32>, tensor<1x1x1xf16>) -> tensor<1x2x1xf16>
    return %arg3 : tensor<1x2x1xf16>
  }
}
