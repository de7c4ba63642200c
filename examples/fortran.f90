! Products of ordinary arrays, and an iteration that stays on the device.
!     gfortran fortran.f90 $(pkg-config --cflags --libs clmm_fortran)
program fortran
    use, intrinsic :: iso_fortran_env, only: real64
    use clmm
    implicit none
    integer, parameter :: n = 200
    type(clmm_handle) :: handle
    real(real64), allocatable :: a(:, :)

    allocate (a(n, n))
    call random_number(a)
    call clmm_create(handle)
    call update_a_block()
    call find_the_steady_state()
    call clmm_destroy(handle)

contains

    ! The step of a blocked LU. The three sections are passed as they lie, with no copy.
    subroutine update_a_block()
        real(real64), allocatable :: lu(:, :)
        real(real64) :: error

        allocate (lu, source=a)
        call clmm_gemm(handle, lu(33:, :32), lu(:32, 33:), lu(33:, 33:), &
                       alpha=-1.0_real64, beta=1.0_real64)
        error = maxval(abs(lu(33:, 33:) - (a(33:, 33:) - matmul(a(33:, :32), a(:32, 33:)))))
        print '(a, es8.1)', 'the update differs from matmul by', error
        if (.not. error < 1e-12_real64) error stop 'the update is wrong'
    end subroutine

    ! Each column of a high power of a Markov matrix is its steady state, and so is the diagonal.
    subroutine find_the_steady_state()
        type(clmm_dmatrix) :: power, square
        real(real64), allocatable :: markov(:, :)
        real(real64) :: state(n), error
        integer :: i

        allocate (markov, source=a/spread(sum(a, 1), 1, n))
        call clmm_allocate(handle, power, n, n)
        call clmm_allocate(handle, square, n, n)
        call clmm_upload(handle, markov, power)
        do i = 1, 3
            call clmm_gemm(handle, power, power, square)
            call clmm_gemm(handle, square, square, power)
        end do
        call clmm_download_diagonal(handle, power, state)
        call clmm_free(power)
        call clmm_free(square)

        error = maxval(abs(matmul(markov, state) - state)) + abs(sum(state) - 1)
        print '(a, es8.1)', 'the state is steady within', error
        if (.not. error < 1e-12_real64) error stop 'the state is wrong'
    end subroutine
end program
