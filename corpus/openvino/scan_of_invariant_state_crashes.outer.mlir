// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: crash
// input: dense<0> : tensor<1xi32>
// input: dense<0> : tensor<i32>
// input: dense<0> : tensor<i32>
// why: A Scan whose body gives a state that does not depend on its arguments crashes.
module attributes {onnx.opset = 17 : i64} {
  func.func @main(%arg0: tensor<1xi32>, %arg1: tensor<i32>, %arg2: tensor<i32>) -> tensor<i32> {
    %0 = "onnx.Scan"(%arg1, %arg0) <{num_scan_inputs = 1 : i64}> ({
    ^bb0(%arg3: tensor<i32>, %arg4: tensor<i32>):
      "onnx.Yield"(%arg2) : (tensor<i32>) -> ()
    }) : (tensor<i32>, tensor<1xi32>) -> tensor<i32>
    %1 = "onnx.Clip"(%0) : (tensor<i32>) -> tensor<i32>
    return %1 : tensor<i32>
  }
}
