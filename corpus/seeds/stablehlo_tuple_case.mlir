// A switch whose index is out of range takes its last branch, and gives a tuple.
// input: dense<7> : tensor<i32>
// input: dense<[1, -2]> : tensor<2xi8>
// expect: dense<[-1, 2]> : tensor<2xi8>
func.func @main(%which: tensor<i32>, %x: tensor<2xi8>) -> tensor<2xi8> {
  %pair = "stablehlo.case"(%which) ({
    %same = stablehlo.tuple %x, %which : tuple<tensor<2xi8>, tensor<i32>>
    stablehlo.return %same : tuple<tensor<2xi8>, tensor<i32>>
  }, {
    %negated = stablehlo.negate %x : tensor<2xi8>
    %other = stablehlo.tuple %negated, %which : tuple<tensor<2xi8>, tensor<i32>>
    stablehlo.return %other : tuple<tensor<2xi8>, tensor<i32>>
  }) : (tensor<i32>) -> tuple<tensor<2xi8>, tensor<i32>>
  %r = stablehlo.get_tuple_element %pair[0] : (tuple<tensor<2xi8>, tensor<i32>>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}
