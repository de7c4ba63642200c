! The program of docs/blas.md that calls LAPACK and knows nothing of clmm.
program solver
    implicit none
    double precision :: a(2, 2) = reshape([2, 0, 1, 4], [2, 2]), b(2) = [4, 8]
    integer :: pivots(2), info

    call dgesv(2, 1, a, 2, pivots, b, 2, info)
    if (info /= 0 .or. any(b /= [1, 2])) error stop 'the solution is wrong'
end program
