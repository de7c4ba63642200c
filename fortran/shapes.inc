! The checks that C cannot make, since only Fortran knows an array's shape.
module clmm_shapes
    use, intrinsic :: iso_c_binding
    use clmm_statuses
    implicit none
    private
    public :: product_shape, fit_product, require_shape, count_bytes

    integer, parameter, public :: long = c_int64_t
    integer(c_int), parameter, public :: COL_MAJOR = 102
    integer(c_int), parameter :: NO_TRANS = 111, TRANS = 112, CONJ_TRANS = 113
    integer, parameter :: TEXT_LENGTH = 256

    type :: product_shape
        integer(c_int) :: trans_a, trans_b
        integer(long) :: m, n, k
    end type

contains

    ! Only the first letter counts, as in the BLAS.
    subroutine read_transpose(code, name, word, so_far)
        integer(c_int), intent(out) :: code
        character(*), intent(in) :: name
        character(*), intent(in), optional :: word
        type(outcome), intent(inout) :: so_far

        code = NO_TRANS
        if (.not. present(word)) return
        select case (word(:min(1, len(word))))
        case ('N', 'n')
        case ('T', 't')
            code = TRANS
        case ('C', 'c')
            code = CONJ_TRANS
        case default
            call fail(so_far, CLMM_BAD_ARGUMENT, &
                      name//' is "'//trim(word)//'", but must be N, T or C')
        end select
    end subroutine

    ! a, b and c are the operands' shapes.
    subroutine fit_product(p, a, b, c, trans_a, trans_b, so_far)
        type(product_shape), intent(out) :: p
        integer(long), intent(in) :: a(2), b(2), c(2)
        character(*), intent(in), optional :: trans_a, trans_b
        type(outcome), intent(inout) :: so_far
        integer(long) :: op_a(2), op_b(2)
        character(TEXT_LENGTH) :: text

        call read_transpose(p%trans_a, 'trans_a', trans_a, so_far)
        call read_transpose(p%trans_b, 'trans_b', trans_b, so_far)
        op_a = merge(a, a(2:1:-1), p%trans_a == NO_TRANS)
        op_b = merge(b, b(2:1:-1), p%trans_b == NO_TRANS)
        p%m = op_a(1)
        p%n = op_b(2)
        p%k = op_a(2)
        if (op_b(1) /= p%k) then
            write (text, '(2(a, i0, " x ", i0), a, i0, a)') 'op(b) is ', op_b, ', but op(a) is ', &
                op_a, ', so op(b) must have ', p%k, ' rows'
            call fail(so_far, CLMM_BAD_ARGUMENT, text)
        end if
        call require_shape('c', c, 'op(a) op(b)', [p%m, p%n], so_far)
    end subroutine

    subroutine require_shape(name, actual, model, wanted, so_far)
        character(*), intent(in) :: name, model
        integer(long), intent(in) :: actual(:), wanted(:)
        type(outcome), intent(inout) :: so_far
        character(TEXT_LENGTH) :: has, needs

        if (all(actual == wanted)) return
        write (has, '(*(i0, :, " x "))') actual
        write (needs, '(*(i0, :, " x "))') wanted
        call fail(so_far, CLMM_BAD_ARGUMENT, name//' has shape '//trim(has)// &
                  ', but must have that of '//model//', '//trim(needs))
    end subroutine

    ! An empty matrix gets one element, since OpenCL has no empty buffers.
    subroutine count_bytes(bytes, rows, cols, element_bytes, so_far)
        integer(c_size_t), intent(out) :: bytes
        integer, intent(in) :: rows, cols, element_bytes
        type(outcome), intent(inout) :: so_far
        integer(long) :: elements
        character(TEXT_LENGTH) :: text

        elements = int(rows, long)*cols
        if (min(rows, cols) >= 0 .and. elements <= huge(bytes)/element_bytes) then
            bytes = max(elements, 1_long)*element_bytes
            return
        end if
        bytes = 0
        write (text, '(a, i0, a, i0, a)') 'rows is ', rows, ' and cols is ', cols, &
            ', but neither may be negative, and the matrix must fit the address space'
        call fail(so_far, CLMM_BAD_ARGUMENT, text)
    end subroutine
end module
