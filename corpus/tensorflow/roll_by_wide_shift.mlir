// target: tflite
// versions: reproduces on tensorflow 2.19.1; not on tensorflow 2.21.0
// verdict: miscompile
// input: dense<[1, 2]> : tensor<2xi32>
// expect: dense<[2, 1]> : tensor<2xi32>
// observed: dense<[1, 2]> : tensor<2xi32>
// why: A shift of type i64 is lost.
// report: none found
module {
  func.func @main(%arg0: tensor<2xi32>) -> tensor<2xi32> {
    %0 = "tf.Const"() <{value = dense<1> : tensor<i64>}> : () -> tensor<i64>
    %1 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
    %2 = "tf.Roll"(%arg0, %0, %1) : (tensor<2xi32>, tensor<i64>, tensor<i32>) -> tensor<2xi32>
    return %2 : tensor<2xi32>
  }
}
