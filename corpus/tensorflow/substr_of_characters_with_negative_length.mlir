// target: tf
// versions: reproduces on tensorflow 2.21.0
// verdict: miscompile
// input: dense<"a"> : tensor<!tf_type.string>
// input: dense<0> : tensor<i32>
// input: dense<-1> : tensor<i32>
// expect: dense<"a"> : tensor<!tf_type.string>
// observed: dense<""> : tensor<!tf_type.string>
// why: A negative length is documented to take all the rest, and does in bytes, but takes no UTF-8 characters.
// report: none found
module {
  func.func @main(%arg0: tensor<!tf_type.string>, %arg1: tensor<i32>, %arg2: tensor<i32>) -> tensor<!tf_type.string> {
    %0 = "tf.Substr"(%arg0, %arg1, %arg2) <{unit = "UTF8_CHAR"}> : (tensor<!tf_type.string>, tensor<i32>, tensor<i32>) -> tensor<!tf_type.string>
    return %0 : tensor<!tf_type.string>
  }
}
