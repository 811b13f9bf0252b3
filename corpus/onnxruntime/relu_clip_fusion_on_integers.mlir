// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// reason: FAIL : relu_clip_fusion.cc:83: Unexpected data type for Clip 'min' input of 6 
// input: dense<0> : tensor<i32>
// why: FuseReluClip throws on an integer bound.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<i32>) -> tensor<i32> {
    %0 = "onnx.Relu"(%arg0) : (tensor<i32>) -> tensor<i32>
    %1 = "onnx.Constant"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
    %2 = "onnx.Clip"(%0, %1) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    return %2 : tensor<i32>
  }
}
