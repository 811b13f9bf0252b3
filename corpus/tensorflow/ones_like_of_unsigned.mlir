// target: tf-grappler
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: miscompile
// expect: dense<1> : tensor<ui32>
// observed: dense<0> : tensor<ui32>
// why: OnesLike of a ui32 is folded to zero.
// report: none found
module {
  func.func @main() -> tensor<ui32> {
    %0 = "tf.Const"() <{value = dense<0> : tensor<ui32>}> : () -> tensor<ui32>
    %1 = "tf.OnesLike"(%0) : (tensor<ui32>) -> tensor<ui32>
    return %1 : tensor<ui32>
  }
}
