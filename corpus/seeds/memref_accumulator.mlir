// A sum of squares that is kept in a buffer, not carried by the loop.
// input: 4 : index
// expect: 14 : index
func.func @main(%n: index) -> index {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %cell = memref.alloca() : memref<1xindex>
  memref.store %zero, %cell[%zero] : memref<1xindex>
  scf.for %i = %zero to %n step %one {
    %sum = memref.load %cell[%zero] : memref<1xindex>
    %square = arith.muli %i, %i : index
    %more = arith.addi %sum, %square : index
    memref.store %more, %cell[%zero] : memref<1xindex>
  }
  %r = memref.load %cell[%zero] : memref<1xindex>
  return %r : index
}
