// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: miscompile
// input: dense<0> : tensor<i32>
// input: dense<0> : tensor<1xi32>
// input: dense<-1> : tensor<i32>
// input: dense<1> : tensor<i32>
// expect: dense<0> : tensor<1xi32>
// observed: dense<> : tensor<0xi32>
// why: GatherToSliceFusion makes a slice from -1 to 0, which is empty.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<i32>, %arg1: tensor<1xi32>, %arg2: tensor<i32>, %arg3: tensor<i32>) -> tensor<?xi32> {
    %0 = "onnx.Range"(%arg2, %arg0, %arg3) : (tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<?xi32>
    %1 = "onnx.Gather"(%arg1, %0) : (tensor<1xi32>, tensor<?xi32>) -> tensor<?xi32>
    return %1 : tensor<?xi32>
  }
}
