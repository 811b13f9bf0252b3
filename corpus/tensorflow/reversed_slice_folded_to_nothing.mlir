// target: tf-grappler
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: miscompile
// expect: dense<0> : tensor<1xi32>
// observed: dense<> : tensor<0xi32>
// why: A masked start with a negative stride is given the wrong size, and the slice is folded as empty.
// report: none found
module {
  func.func @main() -> tensor<1xi32> {
    %0 = "tf.Const"() <{value = dense<0> : tensor<2xi32>}> : () -> tensor<2xi32>
    %1 = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
    %2 = "tf.Const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
    %3 = "tf.StridedSlice"(%0, %1, %1, %2) <{begin_mask = 1 : i64}> : (tensor<2xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
    return %3 : tensor<1xi32>
  }
}
