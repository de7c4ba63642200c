! Solves A X = B with ScaLAPACK, on any number of ranks. Nothing here knows of clmm: linked before
! the BLAS, the drop-in takes each rank's products.
!     gfortran scalapack.f90 $(pkg-config --libs clmm_blas) -lscalapack-openmpi
!     mpirun -n 4 ./a.out [ORDER]
program scalapack
    use, intrinsic :: iso_fortran_env, only: real64
    implicit none
    integer, external :: numroc
    real(real64), external :: pdlange
    real(real64), allocatable :: a(:, :), x(:, :), b(:, :)
    integer, allocatable :: pivots(:)
    integer :: n, block, rank, ranks, grid, rows, cols, row, col, desc(9), info
    real(real64) :: error, unused(1)

    n = order()
    block = max(1, min(512, n/8))
    call make_grid()
    call make_problem()

    call pdgemm('N', 'N', n, n, n, 1.0_real64, a, 1, 1, desc, x, 1, 1, desc, &
                0.0_real64, b, 1, 1, desc)
    call pdgesv(n, n, a, 1, 1, desc, pivots, b, 1, 1, desc, info)
    b = b - x
    error = pdlange('F', n, n, b, 1, 1, desc, unused)/pdlange('F', n, n, x, 1, 1, desc, unused)

    if (rank == 0) print '(3(a, i0), a, es8.1)', 'order ', n, ' on ', rows, ' x ', cols, &
        ' ranks: relative error', error
    call blacs_gridexit(grid)
    call blacs_exit(0)
    if (info /= 0 .or. .not. error < n*epsilon(error)) error stop 'the solution is wrong'

contains

    integer function order()
        character(32) :: word
        integer :: stat

        order = 600
        if (command_argument_count() == 0) return
        call get_command_argument(1, word)
        read (word, *, iostat=stat) order
        if (stat /= 0 .or. order < 16) error stop 'usage: scalapack [ORDER], of at least 16'
    end function

    ! As square as the number of ranks allows.
    subroutine make_grid()
        call blacs_pinfo(rank, ranks)
        rows = int(sqrt(real(ranks)))
        do while (mod(ranks, rows) /= 0)
            rows = rows - 1
        end do
        cols = ranks/rows
        call blacs_get(-1, 0, grid)
        call blacs_gridinit(grid, 'R', rows, cols)
        call blacs_gridinfo(grid, rows, cols, row, col)
    end subroutine

    ! A heavy diagonal keeps A well conditioned, so that X comes back to nearly every digit.
    subroutine make_problem()
        integer :: my_rows, my_cols, i

        my_rows = max(1, numroc(n, block, row, 0, rows))
        my_cols = max(1, numroc(n, block, col, 0, cols))
        call descinit(desc, n, n, block, block, 0, 0, grid, my_rows, info)
        allocate (a(my_rows, my_cols), x(my_rows, my_cols), b(my_rows, my_cols))
        allocate (pivots(my_rows + block))
        call random_number(a)
        call random_number(x)
        b = 0
        do i = 1, n
            call pdelset(a, i, i, desc, real(n, real64))
        end do
    end subroutine
end program
