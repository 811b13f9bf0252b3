// Every other element is copied over the start, and the result takes a shape that is an input.
// input: dense<[1, 2, 3, 4, 5, 6]> : tensor<6xi32>
// input: dense<[3, 2]> : tensor<2xindex>
// expect: dense<[[2, 4], [6, 4], [5, 6]]> : tensor<3x2xi32>
func.func @main(%x: tensor<6xi32>, %shape: tensor<2xindex>) -> tensor<?x?xi32> {
  %odd = tensor.extract_slice %x[1] [3] [2] : tensor<6xi32> to tensor<3xi32>
  %moved = tensor.insert_slice %odd into %x[0] [3] [1] : tensor<3xi32> into tensor<6xi32>
  %r = tensor.reshape %moved(%shape) : (tensor<6xi32>, tensor<2xindex>) -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}
