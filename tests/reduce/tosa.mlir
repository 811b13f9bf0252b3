// tosa-to-linalg fails on the tosa.abs of an unsigned type.
func.func private @helper(%x: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %0 = tosa.tanh %x : (tensor<4x8xf32>) -> tensor<4x8xf32>
  return %0 : tensor<4x8xf32>
}
func.func @other(%m: memref<4xf32>, %i: index) -> f32 {
  %0 = memref.load %m[%i] : memref<4xf32>
  memref.store %0, %m[%i] : memref<4xf32>
  return %0 : f32
}
func.func @model(%a: tensor<4x8xf32>, %b: tensor<4x8xi32>) -> (tensor<4x8xf32>, tensor<4x8xi32>) {
  %w = "tosa.const"() <{values = dense_resource<__elided__> : tensor<4x8xf32>}> : () -> tensor<4x8xf32>
  %v = "tosa.const"() <{values = dense_resource<bias> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %0 = tosa.add %a, %w : (tensor<4x8xf32>, tensor<4x8xf32>) -> tensor<4x8xf32>
  %1 = tosa.sub %0, %v : (tensor<4x8xf32>, tensor<1x1xf32>) -> tensor<4x8xf32>
  %2 = call @helper(%1) : (tensor<4x8xf32>) -> tensor<4x8xf32>
  %3 = tosa.cast %2 : (tensor<4x8xf32>) -> tensor<4x8xui8>
  %u = tosa.abs %3 : (tensor<4x8xui8>) -> tensor<4x8xui8>
  %4 = tosa.cast %u : (tensor<4x8xui8>) -> tensor<4x8xi32>
  %5 = tosa.add %4, %b : (tensor<4x8xi32>, tensor<4x8xi32>) -> tensor<4x8xi32>
  %6 = tosa.exp %2 : (tensor<4x8xf32>) -> tensor<4x8xf32>
  %7 = tosa.sigmoid %6 : (tensor<4x8xf32>) -> tensor<4x8xf32>
  return %7, %5 : tensor<4x8xf32>, tensor<4x8xi32>
}
{-# dialect_resources: {builtin: {bias: "0x040000000000803F"}} #-}
