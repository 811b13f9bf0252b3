// target: tf-passes:canonicalize
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: miscompile
// input: dense<> : tensor<2x0xf32>
// expect: dense<false> : tensor<i1>
// observed: dense<true> : tensor<i1>
// why: ToBool of a tensor with dynamic sizes is folded to true, although it may be empty.
// report: none found
module {
  func.func @main(%arg0: tensor<?x?xf32>) -> tensor<i1> {
    %0 = "tf.ToBool"(%arg0) : (tensor<?x?xf32>) -> tensor<i1>
    return %0 : tensor<i1>
  }
}
