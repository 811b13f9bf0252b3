// input: dense<[1, 2, 3]> : tensor<3xi32>
// input: 7 : i32
// expect: dense<[2, 9, 6]> : tensor<3xi32>
func.func @main(%t: tensor<3xi32>, %x: i32) -> tensor<3xi32> {
  %buffer = memref.alloc() : memref<3xi32>
  bufferization.materialize_in_destination %t in writable %buffer : (tensor<3xi32>, memref<3xi32>) -> ()
  affine.store %x, %buffer[1] : memref<3xi32>
  %changed = bufferization.to_tensor %buffer restrict : memref<3xi32> to tensor<3xi32>
  %sum = arith.addi %t, %changed : tensor<3xi32>
  return %sum : tensor<3xi32>
}
