// target: tf
// versions: reproduces on tensorflow 2.21.0
// verdict: miscompile
// input: dense<"a b"> : tensor<1x!tf_type.string>
// input: dense<""> : tensor<!tf_type.string>
// expect: dense<["a", "b"]> : tensor<2x!tf_type.string>
// observed: dense<["a", "b", ""]> : tensor<3x!tf_type.string>
// why: With as many words as maxsplit, an empty string is added, although it is documented to split as Python does.
// report: none found
module {
  func.func @main(%arg0: tensor<1x!tf_type.string>, %arg1: tensor<!tf_type.string>) -> tensor<?x!tf_type.string> {
    %indices, %values, %shape = "tf.StringSplitV2"(%arg0, %arg1) <{maxsplit = 2 : i64}> : (tensor<1x!tf_type.string>, tensor<!tf_type.string>) -> (tensor<?x2xi64>, tensor<?x!tf_type.string>, tensor<2xi64>)
    return %values : tensor<?x!tf_type.string>
  }
}
