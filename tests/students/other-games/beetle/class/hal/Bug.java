public class Bug {
  private static final String[] W={"","body","head","leg","eye","feeler","tail"};
  private int[] c=new int[7]; private int total;
  public int size(){return total;}
  public String add(int r){
    if(r>1&&c[1]==0) return "You need a body first.";
    if((r==4||r==5)&&c[2]==0) return "You need a head first.";
    if(c[r]>=(r==3?2:1)) return "You don't need another "+W[r]+".";
    c[r]++; total++; return "You got: "+W[r]+".";
  }
}
