// target: tflite:converter
// versions: reproduces on tensorflow 2.19.1; unsupported on tensorflow 2.21.0, whose converter declines it
// verdict: crash
// input: dense<0> : tensor<1xi32>
// why: The converter crashes on a StridedSlice with an ellipsis and indices of type i64.
// report: none found
module {
  func.func @main(%arg0: tensor<1xi32>) -> tensor<1xi32> {
    %0 = "tf.Const"() <{value = dense<0> : tensor<1xi64>}> : () -> tensor<1xi64>
    %1 = "tf.Const"() <{value = dense<1> : tensor<1xi64>}> : () -> tensor<1xi64>
    %2 = "tf.StridedSlice"(%arg0, %0, %1, %1) <{ellipsis_mask = 2 : i64}> : (tensor<1xi32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1xi32>
    return %2 : tensor<1xi32>
  }
}
