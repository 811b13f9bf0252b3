// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<0.0> : tensor<f32>
// input: dense<0.0> : tensor<f32>
// input: dense<0.0> : tensor<f32>
// input: dense<true> : tensor<i1>
// input: dense<3> : tensor<i64>
// input: dense<true> : tensor<i1>
// input: dense<1.0> : tensor<f32>
// input: dense<0> : tensor<ui4>
// why: A Loop that collects values of 4 bits aborts.
module attributes {onnx.opset = 22 : i64} {
  func.func @main(%arg0: tensor<f32>, %arg1: tensor<f32>, %arg2: tensor<f32>, %arg3: tensor<i1>, %arg4: tensor<i64>, %arg5: tensor<i1>, %arg6: tensor<f32>, %arg7: tensor<ui4>) -> tensor<?xui4> {
    %0:2 = "onnx.Loop"(%arg4, %arg5, %arg0) ({
    ^bb0(%arg8: tensor<i64>, %arg9: tensor<i1>, %arg10: tensor<f32>):
      %1 = "onnx.QuantizeLinear"(%arg1, %arg6, %arg7) : (tensor<f32>, tensor<f32>, tensor<ui4>) -> tensor<ui4>
      "onnx.Yield"(%arg3, %arg2, %1) : (tensor<i1>, tensor<f32>, tensor<ui4>) -> ()
    }) : (tensor<i64>, tensor<i1>, tensor<f32>) -> (tensor<f32>, tensor<?xui4>)
    return %0#1 : tensor<?xui4>
  }
}
