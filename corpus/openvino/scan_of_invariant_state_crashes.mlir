// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: crash
// input: dense<0> : tensor<i32>
// input: dense<0> : tensor<1xi32>
// why: A Scan whose body gives a state that does not depend on its arguments crashes.
module attributes {onnx.opset = 20 : i64} {
  func.func @main(%arg0: tensor<i32>, %arg1: tensor<1xi32>) -> tensor<i32> {
    %0 = "onnx.Scan"(%arg0, %arg1) <{num_scan_inputs = 1 : i64}> ({
    ^bb0(%arg2: tensor<i32>, %arg3: tensor<i32>):
      %1 = "onnx.Constant"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
      "onnx.Yield"(%1) : (tensor<i32>) -> ()
    }) : (tensor<i32>, tensor<1xi32>) -> tensor<i32>
    return %0 : tensor<i32>
  }
}
