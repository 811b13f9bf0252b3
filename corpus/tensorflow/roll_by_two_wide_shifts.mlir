// target: tflite
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: miscompile
// input: dense<[1, 2]> : tensor<2xi32>
// expect: dense<[2, 1]> : tensor<2xi32>
// observed: dense<[1, 2]> : tensor<2xi32>
// why: Two shifts of type i64 are misread, where the same in i32 are right.
module {
  func.func @main(%arg0: tensor<2xi32>) -> tensor<2xi32> {
    %0 = "tf.Const"() <{value = dense<[-1, 2]> : tensor<2xi64>}> : () -> tensor<2xi64>
    %1 = "tf.Const"() <{value = dense<0> : tensor<2xi32>}> : () -> tensor<2xi32>
    %2 = "tf.Roll"(%arg0, %0, %1) : (tensor<2xi32>, tensor<2xi64>, tensor<2xi32>) -> tensor<2xi32>
    return %2 : tensor<2xi32>
  }
}
