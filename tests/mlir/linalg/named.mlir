// input: [[1.0, 2.0], [4.0, 8.0]]
// expect: [[1.0, 0.5], [0.25, 0.125]]
// expect: [[0.0, 2.0], [-2.0, 0.0]]
// expect: [[6.0, 22.0], [24.0, 88.0]]
// expect: [[1.0, 16.0], [4.0, 64.0]]
// has: linalg.elementwise kind=#linalg.elementwise_kind<sub> indexing_maps = [
// has: linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(
#same = affine_map<(i, j) -> (i, j)>
#swapped = affine_map<(i, j) -> (j, i)>
#trait = {indexing_maps = [#swapped, #same], iterator_types = ["parallel", "parallel"], doc = "a"}
!t = tensor<2x2xf32>
func.func @main(%a: !t) -> (!t, !t, !t, !t) {
  %0 = linalg.reciprocal ins(%a : !t) outs(%a : !t) -> !t
  %1 = linalg.elementwise kind=#linalg.elementwise_kind<sub> indexing_maps = [#swapped, #same, #same]
      ins(%a, %a : !t, !t) outs(%a : !t) -> !t
  %2 = linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>,
      affine_map<(m, n, k) -> (m, n)>] ins(%a, %a : !t, !t) outs(%a : !t) -> !t
  %squares = linalg.square ins(%a : !t) outs(%a : !t) -> !t
  %3 = linalg.generic #trait ins(%squares : !t) outs(%a : !t) {
  ^bb0(%x: f32, %out: f32):
    linalg.yield %x : f32
  } -> !t
  return %0, %1, %2, %3 : !t, !t, !t, !t
}

// -----
// Before MLIR 21. Operands are cast to the output's type.
// input: [-1, 3]
// input: [0, 0]
// expect: [255, 3]
func.func @main(%a: tensor<2xi8>, %out: tensor<2xi32>) -> tensor<2xi32> {
  %0 = linalg.elemwise_binary {fun = #linalg.binary_fn<max_signed>, cast = #linalg.type_fn<cast_unsigned>}
      ins(%a, %out : tensor<2xi8>, tensor<2xi32>) outs(%out : tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}
