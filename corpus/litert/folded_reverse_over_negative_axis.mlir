// target: litert
// options: reference,optimize
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// expect: dense<[[2, 1]]> : tensor<1x2xi32>
// observed: dense<[[1, 2]]> : tensor<1x2xi32>
// why: The converter's fold ignores an axis that is counted from the end.
module {
  func.func @main() -> tensor<1x2xi32> {
    %0 = "tfl.pseudo_const"() <{value = dense<[[1, 2]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
    %1 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
    %2 = "tfl.reverse_v2"(%0, %1) : (tensor<1x2xi32>, tensor<1xi32>) -> tensor<1x2xi32>
    return %2 : tensor<1x2xi32>
  }
}
