// target: tflite
// versions: reproduces on tensorflow 2.19.1; not on tensorflow 2.21.0
// verdict: crash
// input: dense<false> : tensor<1xi1>
// why: The converter crashes on a Roll whose shift and axis are scalars of type i64.
// report: none found
module {
  func.func @main(%arg0: tensor<1xi1>) -> tensor<1xi1> {
    %0 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
    %1 = "tf.Const"() <{value = dense<0> : tensor<i64>}> : () -> tensor<i64>
    %2 = "tf.Roll"(%arg0, %0, %1) : (tensor<1xi1>, tensor<i32>, tensor<i64>) -> tensor<1xi1>
    return %2 : tensor<1xi1>
  }
}
